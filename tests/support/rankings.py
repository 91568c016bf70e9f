"""A line-aligned test set, and systems of known quality on it."""

import mtprobe

COUNT = 40
SOURCES = [f"We sold {100 + number} boats in the harbour." for number in range(COUNT)]
REFERENCES = [f"Wir haben {100 + number} Boote im Hafen verkauft." for number in range(COUNT)]


def outputs(wrong=(), verb="abgesetzt"):
    """Those numbered in `wrong` have another number."""
    return [f"Wir haben {(900 if n in wrong else 100) + n} Boote im Hafen {verb}." for n in range(COUNT)]


def write_lines(path, lines):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def aligned_run(folder, name, lines=None, references=REFERENCES, **options):
    return mtprobe.run_dataset(
        source_path=write_lines(folder / "source.txt", SOURCES),
        reference_path=references and write_lines(folder / "reference.txt", references),
        hypotheses_path=lines and write_lines(folder / "outputs.txt", lines),
        target_langs=["de"],
        name=name,
        **options,
    )


def ranked(*runs, **options):
    return mtprobe.compare_runs(run_ids=[run.run_id for run in runs], **options)


def translating(chat):
    """An honest translator, for `LLMServer`."""
    return outputs()[SOURCES.index(chat.text)]
