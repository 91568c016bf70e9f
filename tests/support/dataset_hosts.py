"""Stand-ins for Mozilla Data Collective and for GitHub's raw files."""

import hashlib
import io
import json
import random
import tarfile

from tests.support.loopback import LoopbackServer, Response

MDC_KEY = "mdc-key-0123456789"


class FileHost(LoopbackServer):
    """Serves `files` by path. Each number in `cuts` cuts one response after that many bytes."""

    def __init__(self, files=None):
        super().__init__()
        self.files = files or {}
        self.cuts = []
        self.honours_range = True

    @property
    def ranges(self):
        return [request.headers["Range"] for request in self.requests if request.path in self.files]

    def respond(self, request):
        if request.path not in self.files:
            return super().respond(request)
        content = self.files[request.path]
        cut = self.cuts.pop(0) if self.cuts else None
        if not (self.honours_range and request.headers["Range"]):
            return Response(content, cut_after=cut)
        start = int(request.headers["Range"].removeprefix("bytes=").removesuffix("-"))
        if start >= len(content):
            return Response(status=416)
        stated = {"Content-Range": f"bytes {start}-{len(content) - 1}/{len(content)}"}
        return Response(content[start:], 206, stated, cut)


class MDCServer(FileHost):
    """The three routes, for one archive under any dataset id."""

    def __init__(self, archive):
        super().__init__()
        self.terms_accepted = True
        self.publish(archive)

    @property
    def environment(self):
        return {"MDC_API_URL": f"{self.url}/api", "MDC_API_KEY": MDC_KEY}

    def publish(self, archive):
        self.files["/storage/archive"] = archive
        self.announced = {"sizeBytes": str(len(archive)), "checksum": hashlib.sha256(archive).hexdigest()}

    def respond(self, request):
        match request.method, request.path.strip("/").split("/"):
            case "GET", ["api", "datasets", dataset_id]:
                return Response({"id": dataset_id, "filename": None})
            case "POST", ["api", "datasets", _, "download"]:
                if request.headers["Authorization"] != f"Bearer {MDC_KEY}":
                    return Response(
                        {"error": f"Invalid credentials: {request.headers['Authorization']}"}, 401
                    )
                if not self.terms_accepted:
                    return Response({"message": "You must agree to the terms."}, 403)
                return Response({"downloadUrl": f"{self.url}/storage/archive?signature=s", **self.announced})
        return super().respond(request)


def benchmark_files(name="prompsit-d1-inline-asset-integrity", seed=0):
    """The files of a look-alike archive. Their random text keeps it from compressing to nothing."""
    chance = random.Random(seed)

    def lines(count):
        records = ({"item_id": f"d1-{n:06}", "source": chance.randbytes(500).hex()} for n in range(count))
        return "".join(f"{json.dumps(record)}\n" for record in records).encode()

    files = {
        "data/contrastive.dev.jsonl": lines(2),
        "data/dev.jsonl": lines(9),
        "data/test.input.jsonl": lines(18),
        "manifest.json": json.dumps({"name": name, "version": "1.1"}).encode(),
    }
    checksums = "".join(f"{hashlib.sha256(content).hexdigest()}  {path}\n" for path, content in files.items())
    return files | {"checksums.sha256": checksums.encode()}


def packed(files, *other_members, mode="w:gz"):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode=mode) as tar:
        for path, content in files.items():
            member = tarfile.TarInfo(path)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
        for member in other_members:
            tar.addfile(member)
    return archive.getvalue()
