"""Where the skills lie."""

from pathlib import Path


def skills_folder() -> Path:
    """Inside the package when installed from a wheel; at the top of the checkout in an editable install."""
    package = Path(__file__).resolve().parent
    return package / "skills" if (package / "skills").is_dir() else package.parents[1] / "skills"


def skill_folders() -> list[Path]:
    return sorted(skill.parent for skill in skills_folder().glob("*/SKILL.md"))
