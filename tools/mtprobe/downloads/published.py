"""The datasets that can be downloaded by name, and where each lies once it has been."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from mtprobe.downloads import pins
from mtprobe.paths import home

# Names the folder, so that releases with different layouts can share one home.
FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True)
class PinnedFile:
    """A file on GitHub, as `OWNER/REPOSITORY/COMMIT/PATH`, and its place under `datasets_folder()`."""

    address: str
    blob_id: str
    place: str


@dataclass(frozen=True, slots=True)
class Dataset:
    name: str
    # The tool that takes this name.
    tool: Literal["run_dataset", "score_contrastive"]
    title: str
    licence: str
    # Its file or folder under `datasets_folder()`.
    place: str
    # Either its id at Mozilla Data Collective, with the published hash of its dev split, or its files.
    mdc_id: str = ""
    dev_sha256: str = ""
    files: tuple[PinnedFile, ...] = ()


def _prompsit(number: int, subject: str, mdc_id: str, dev_sha256: str) -> Dataset:
    name = f"prompsit-d{number}"
    title = f"Prompsit MT Integrity Benchmark, D{number}: {subject}"
    return Dataset(name, "run_dataset", title, "CC-BY-4.0", name, mdc_id, dev_sha256)


_PROMPSIT = {
    "inline-asset-integrity": (
        "cmr0mng9z01bsmk07cuqltz81",
        "80980ba1cb5c67b89779024d53cf2ef8b61e7e95280e4e2e115e1a1b1e139ed9",
    ),
    "locale-data-integrity": (
        "cmr0mnoo201bwmk07nh4yc04u",
        "6e3b49ca59f2293bc35161fa3e5f940df5cab3d60a2b8412192ba996eb88e517",
    ),
    "structured-resource-integrity": (
        "cmr0mny2b01asns073985z0va",
        "780a0dbcd1af119451c5f7c655c913ab8d9915f9041caf7583038e6d964a0be5",
    ),
    "document-structure-integrity": (
        "cmr0moi2k01c0mk07eocv137z",
        "4c450e92c04d6d2430d113130c12a20e0246e7fa64926fa9ca47cb50e6db8732",
    ),
    "linguistic-resource-adherence": (
        "cmr0motgu01awns07eeeyiv6m",
        "fb9701d77bf9acabc5b42baa0f178293f7964b1fcda1b4d8c57d1cdc1afd5781",
    ),
}


def _distil_lingeval(name: str, place: str, subsets: list[str]) -> Dataset:
    files = tuple(
        PinnedFile(
            f"{pins.DISTIL_LINGEVAL_COMMIT}/data/{subset}/{file}", blob, f"distil-lingeval/{subset}/{file}"
        )
        for subset in subsets
        for file, blob in zip(pins.DISTIL_LINGEVAL_FILES, pins.DISTIL_LINGEVAL_BLOBS[subset], strict=True)
    )
    title = "DistilLingEval, English to German (Vamvas and Sennrich 2021)"
    licence = "Text from WMT and OPUS, under their terms; see github.com/ZurichNLP/distil-lingeval"
    return Dataset(name, "score_contrastive", title, licence, place, files=files)


_ALL = [
    *(
        _prompsit(number, subject.replace("-", " "), *facts)
        for number, (subject, facts) in enumerate(_PROMPSIT.items(), 1)
    ),
    _distil_lingeval("distil-lingeval", "distil-lingeval", list(pins.DISTIL_LINGEVAL_BLOBS)),
    *(_distil_lingeval(name, f"distil-lingeval/{name}", [name]) for name in pins.DISTIL_LINGEVAL_BLOBS),
    Dataset(
        "lingeval97",
        "score_contrastive",
        "LingEval97, English to German (Sennrich 2017)",
        "Text from WMT, under its terms; see github.com/rsennrich/lingeval97",
        "lingeval97/lingeval97.json",
        files=(
            PinnedFile(
                f"{pins.LINGEVAL97_COMMIT}/lingeval97.json",
                pins.LINGEVAL97_BLOB,
                "lingeval97/lingeval97.json",
            ),
        ),
    ),
]

DATASETS = {dataset.name: dataset for dataset in _ALL}

_OTHER_SPELLINGS = {"distillingeval": "distil-lingeval"} | {
    f"prompsit-d{number}-{subject}": f"prompsit-d{number}" for number, subject in enumerate(_PROMPSIT, 1)
}


def find_dataset(name: str) -> Dataset | None:
    """The dataset of that name, downloaded or not. Ignores case, and a leading `distil-lingeval/`."""
    spelling = name.strip().lower().removeprefix("distil-lingeval/")
    return DATASETS.get(_OTHER_SPELLINGS.get(spelling, spelling))


def datasets_folder() -> Path:
    return home() / "datasets" / f"v{FORMAT_VERSION}"


def find_downloaded(name: str) -> Path | None:
    """Where a dataset lies in its upstream layout, if the name is known and all of it is here.

    That is an unpacked archive for `prompsit-dN`, a folder of three files for a DistilLingEval set such as
    `np_agreement.mt`, the folder of all 16 for `distil-lingeval`, and the JSON file for `lingeval97`.
    """
    dataset = find_dataset(name)
    if dataset is None:
        return None
    places = [file.place for file in dataset.files] or [f"{dataset.place}/manifest.json"]
    folder = datasets_folder()
    return folder / dataset.place if all((folder / place).is_file() for place in places) else None
