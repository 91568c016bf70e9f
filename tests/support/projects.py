"""Small projects under git."""

import subprocess

from tests.support.resource_files import write_files

from mtprobe import validate_files


def git(folder, *arguments):
    command = ["git", "-c", "user.name=t", "-c", "user.email=t@example.org", "-c", "commit.gpgsign=false"]
    return subprocess.check_output([*command, *arguments], cwd=folder, text=True).strip()


def commit(folder, files):
    """Write the files and commit everything, in a new repository if need be. Returns the commit's id."""
    write_files(folder, files)
    if not (folder / ".git").exists():
        git(folder, "init", "-q", "--initial-branch=main")
    git(folder, "add", "-A")
    git(folder, "commit", "-q", "--allow-empty", "-m", "Change")
    return git(folder, "rev-parse", "HEAD")


def check_example(folder, files, committed=None, **arguments):
    """Run the example of a project rule in an empty folder."""
    if committed:
        commit(folder, committed)
    return validate_files(path=write_files(folder, files), **arguments)
