"""A folder of reports. Its manifest lists what was written there, so that nothing else is touched."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter, ValidationError

from tenagain.files.errors import InputError, Place
from tenagain.report.documents import Listing, index_files
from tenagain.report.stamps import digest_of

MANIFEST, LOCK, DRAFTS = ".tenagain-reports.json", ".tenagain-lock", ".tenagain-drafts"
OUR_MARK = '<meta name="generator" content="tenagain'
_LISTINGS = TypeAdapter(dict[str, Listing])


class ReportFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        with self._alone():
            self._refuse_strangers("index", index_files([], {}), {})

    def intact(self, name: str) -> Listing | None:
        """The report of this name, if each of its files is as it was written."""
        with self._alone():
            listing = self._listings().get(name)
            return (
                listing
                if listing and all(self._is_as_written(*file) for file in listing.files.items())
                else None
            )

    def add(self, listing: Listing, files: dict[str, str]) -> Listing | None:
        """Returns the report that this one replaces."""
        with self._alone():
            listings = self._listings()
            earlier = listings[listing.name].files if listing.name in listings else {}
            self._refuse_strangers(listing.name, files, earlier)
            manifest = _LISTINGS.dump_json(
                dict(sorted((listings | {listing.name: listing}).items())), indent=1
            )
            self._write({MANIFEST: manifest.decode() + "\n", **files})
            for name, digest in earlier.items():
                if name not in files and self._is_as_written(name, digest):
                    (self.root / name).unlink()
            return listings.get(listing.name)

    def write_index(self, failures: dict[str, str]) -> None:
        """The index lists every report in the folder, those of earlier runs too."""
        with self._alone():
            present = [one for one in self._listings().values() if (self.root / f"{one.name}.html").exists()]
            self._write(index_files(present, failures))

    def _listings(self) -> dict[str, Listing]:
        """Without a readable manifest, every report is simply written again."""
        try:
            return _LISTINGS.validate_json((self.root / MANIFEST).read_bytes())
        except (FileNotFoundError, ValidationError):
            return {}

    def _text(self, name: str) -> str:
        path = self.root / name
        with suppress(OSError, ValueError):
            if self._is_inside(path) and path.is_file() and not path.is_symlink():
                return path.read_bytes().decode(errors="replace")
        return ""

    def _is_as_written(self, name: str, digest: str) -> bool:
        text = self._text(name)
        return bool(text) and digest_of(text) == digest

    def _refuse_strangers(self, report: str, files: dict[str, str], earlier: dict[str, str]) -> None:
        """A report that the manifest does not list is known by the mark in its page."""
        if not earlier and OUR_MARK in self._text(f"{report}.html")[:1000]:
            return
        for name in files:
            if name not in earlier and os.path.lexists(self.root / name):
                cause = (
                    "a report would replace this file, which tenagain did not write. Move it, or use --out."
                )
                raise InputError(cause, Place(str(self.root / name)))

    def _is_inside(self, path: Path) -> bool:
        return path.parent.resolve().is_relative_to(self.root.resolve())

    def _write(self, files: dict[str, str]) -> None:
        """Every file is written in full before any takes its place."""
        folder = self.root / DRAFTS
        texts = {self.root / name: text for name, text in files.items()}
        drafts = {path: folder / str(number) for number, path in enumerate(texts)}
        shutil.rmtree(folder, ignore_errors=True)  # a run that was killed leaves it
        folder.mkdir()
        try:
            for path, text in texts.items():
                if not self._is_inside(path):
                    raise InputError("this leads out of the reports folder.", Place(str(path)))
                if path.is_dir() and not path.is_symlink():
                    raise InputError(
                        "a report needs this name for a file, and it is a folder.", Place(str(path))
                    )
                drafts[path].write_bytes(text.encode(errors="replace"))
            for path in drafts:
                path.parent.mkdir(parents=True, exist_ok=True)
            try:
                _move_in(drafts)
            except KeyboardInterrupt:
                _move_in(drafts)
                raise
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """Another run may be writing to the same folder."""
        try:
            self.root.mkdir(parents=True, exist_ok=True)
            with FileLock(self.root / LOCK):
                yield
        except OSError as error:
            cause = f"reports cannot be written here: {error.strerror or error}."
            raise InputError(cause, Place(str(self.root))) from None


def _move_in(drafts: dict[Path, Path]) -> None:
    for path, draft in drafts.items():
        if draft.exists():
            draft.replace(path)
