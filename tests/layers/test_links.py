"""Every relative link in the tracked Markdown leads to a tracked file, and to a heading in it.

Every picture in docs/images is used.
"""

import posixpath
import re
import subprocess
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
TEMPLATES = "paper/templates/"  # their links are checked in the pages that are made from them

FENCED = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r'(?:\]\(|\b(?:src|href)=")([^\s")]+)')


def tracked_files() -> dict[str, str]:
    """Each file's path, with its text if it is Markdown."""
    listing = subprocess.check_output(["git", "ls-files", "-z"], cwd=PROJECT, text=True)
    return {name: (PROJECT / name).read_text(encoding="utf-8") if name.endswith(".md") else ""
            for name in listing.split("\0") if name and not name.startswith(TEMPLATES)}


def anchors(text: str) -> set[str]:
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", text), re.MULTILINE)
    return {re.sub(r"\]\(.*?\)|[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in headings}


def broken_links(files: dict[str, str]) -> list[str]:
    folders = {folder.as_posix() for name in files for folder in Path(name).parents}
    broken = []
    for page, text in files.items():
        for link in LINK.findall(re.sub(r"`[^`\n]*`", "", FENCED.sub("", text))):
            if re.match(r"[a-z]+:", link):
                continue
            path, _, anchor = link.partition("#")
            target = posixpath.normpath(Path(page).parent / path) if path else page
            if target not in files and target not in folders:
                broken.append(f"{page}: {link} is no file")
            elif anchor and anchor not in anchors(files.get(target, "")):
                broken.append(f"{page}: {link} is no heading")
    return broken


class Links(unittest.TestCase):
    maxDiff = None

    @unittest.skipUnless((PROJECT / ".git").exists(), "this is not a clone")
    def test_the_projects_links_resolve(self) -> None:
        files = tracked_files()
        self.assertIn("README.md", files)
        self.assertEqual(broken_links(files), [])

    def test_every_picture_is_used(self) -> None:
        users = [PROJECT / "README.md", PROJECT / "paper/paper.tex", PROJECT / "scripts/paper",
                 *PROJECT.glob("docs/**/*.md")]
        text = "".join(path.read_text(encoding="utf-8") for path in users)
        named = set(re.findall(r"[\w-]+\.\w+", text))
        pictures = {path.name for path in (PROJECT / "docs/images").iterdir()}
        self.assertEqual(pictures - named, set())

    def test_only_broken_links_are_found(self) -> None:
        page = """[a](../top.md#the-axyz-file) [b](#here) [c](.) [d](https://example.invalid)
`[e](code)` [f](top.md) [g](../top.md#comment) <img src="absent.png">\n## Here"""
        top = "# The `a.xyz` file\n```sh\n# comment\n[h](fenced)\n```"
        self.assertEqual(broken_links({"docs/a.md": page, "top.md": top}),
                         ["docs/a.md: top.md is no file",
                          "docs/a.md: ../top.md#comment is no heading",
                          "docs/a.md: absent.png is no file"])


if __name__ == "__main__":
    unittest.main()
