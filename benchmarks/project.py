"""`validate_files` on all of an installed Django's catalogues, beside pofilter, and on ten times the entries.

    python benchmarks/project.py

Each run is a fresh process with an empty cache, but for "again", and is timed from launch to exit. Memory is
the peak of the summed resident sizes of the process and its workers, sampled twenty times a second.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import psutil

CHECK = (
    "import json, sys, mtprobe; result = mtprobe.validate_files(path=sys.argv[1]);"
    "print(json.dumps([result.files_checked, result.errors, result.warnings]))"
)
# pofilter's checks for what mtprobe checks too; its checks of style would only slow it.
PEER_CHECKS = ("printf", "pythonbraceformat", "xmltags", "urls", "emails", "numbers", "nplurals", "newlines")


def measure(command):
    """Seconds, CPU seconds, peak megabytes and the output of a command."""
    with tempfile.TemporaryFile() as output:
        started, peak, cpu = time.perf_counter(), 0, {}
        process = psutil.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
                cpu |= {member.pid: sum(member.cpu_times()[:2]) for member in family}
            time.sleep(0.05)
        seconds = time.perf_counter() - started
        if process.returncode:
            sys.exit(f"{command[0]} failed with status {process.returncode}")
        output.seek(0)
        return seconds, sum(cpu.values()), peak / 1e6, output.read()


def report(name, seconds, cpu, megabytes, outcome):
    print(f"{name:28} {seconds:6.1f} s {cpu:6.1f} s CPU {megabytes:5.0f} MB  {outcome}", flush=True)


def check(name, folder, *, again=False):
    if not again:
        shutil.rmtree(Path(os.environ["MTPROBE_HOME"], "cache"), ignore_errors=True)
    *figures, output = measure([sys.executable, "-c", CHECK, str(folder)])
    report(name, *figures, "{:,} files, {:,} errors, {:,} warnings".format(*json.loads(output)))
    return figures[0]


def pofilter(folder, flagged):
    program = shutil.which("pofilter", path=sysconfig.get_path("scripts"))
    tests = [f"--test={name}" for name in PEER_CHECKS]
    *figures, _ = measure([program, "--progress=none", *tests, str(folder), str(flagged)])
    count = sum(path.read_text("utf-8").count("# (pofilter)") for path in flagged.rglob("*.po"))
    report("pofilter, Django", *figures, f"{count:,} flags")


def write_long_catalogue(folder, entries):
    """One file, so that a cost that grows faster than a file's entries would show. One in fifty is broken."""
    message = 'msgid "Move %(name)s to <b>shelf {0}</b>."\nmsgstr "{1} auf <b>Regal {0}</b> legen."\n'
    folder.mkdir()
    messages = (
        message.format(number + 100, "%(name)s" if number % 50 else "Es") for number in range(entries)
    )
    (folder / "de.po").write_text("\n".join(messages), "utf-8")
    return folder


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--tenfold-django", action="store_true", help="also check ten copies of Django")
    arguments = parser.parse_args()
    django = Path(find_spec("django").origin).parent
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["MTPROBE_HOME"] = str(scratch / "home")
        once = scratch / "copies" / "0"
        for path in django.rglob("*.po"):
            copy = once / path.relative_to(django)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
        seconds = check("mtprobe, Django", once)
        check("mtprobe, Django again", once, again=True)
        pofilter(once, scratch / "flagged")
        start, small, large = (
            check(f"mtprobe, {entries:,} entries", write_long_catalogue(scratch / str(entries), entries))
            for entries in (1, 5_000, 50_000)
        )
        print(f"ten times the entries, less start-up: {(large - start) / (small - start):.1f} times as long")
        if arguments.tenfold_django:
            for number in range(1, 10):
                shutil.copytree(once, once.with_name(str(number)))
            tenfold = check("mtprobe, ten Djangos", once.parent)
            print(f"ten times the files: {tenfold / seconds:.1f} times as long")


if __name__ == "__main__":
    main()
