"""A folder of reports. Its manifest lists what was written there, so that nothing else is touched."""

import logging
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from os.path import realpath
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter, ValidationError

from tenagain.files.errors import InputError, Place
from tenagain.report.documents import Listing, index_files
from tenagain.report.stamps import digest_of

MANIFEST, LOCK, DRAFTS = ".tenagain-reports.json", ".tenagain-lock", ".tenagain-drafts"
_OUR_MARK = re.compile('<meta name="generator" content="tenagain">|<!-- generator: tenagain -->')
_STRANGER = "a report would replace this file, which tenagain did not write. Move it, or use --out."
_LISTINGS = TypeAdapter(dict[str, Listing])


class ReportFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        with self._alone():
            for name in index_files([], {}):
                if os.path.lexists(root / name) and not self._is_marked(name):
                    raise InputError(_STRANGER, Place(str(root / name)))
            if not self._listings() and self._text(MANIFEST):
                logging.getLogger("tenagain").warning(
                    "warning: %s is damaged, so the index now lists only what is reported again.",
                    root / MANIFEST,
                )

    def keep(self, name: str, stamp: str) -> Listing | None:
        """The report of this name, if it has this stamp and each of its files is as it was written."""
        with self._alone():
            listings = self._listings()
            one = listings.get(name)
            if (
                not one
                or one.stamp != stamp
                or not all(self._is_as_written(*file) for file in one.files.items())
            ):
                return None
            if one.failure:
                self._write(_manifest(listings | {name: replace(one, failure="")}))
            return one

    def add(self, listing: Listing, files: dict[str, str], inputs: list[Path]) -> list[str]:
        """Returns warnings about what it replaces."""
        with self._alone():
            listings = self._listings()
            old = listings.get(listing.name)
            earlier = old.files if old else {}
            edited = self._edited(listing.name, files, earlier, inputs)
            warnings = [
                f"{name} was not as tenagain wrote it, so it is kept as {self._copy(name)}."
                for name in edited
            ]
            self._write(_manifest(listings | {listing.name: listing}) | files)
            for name, digest in earlier.items():
                if name not in files and self._is_as_written(name, digest):
                    (self.root / name).unlink()
            if old and old.title != listing.title:
                warnings.append(f'This replaces the report of the same name, titled "{old.title}".')
            return warnings

    def write_index(self, failures: dict[str, str]) -> None:
        """The index lists every report in the folder, those of earlier runs too."""
        with self._alone():
            listings = self._listings()
            failed = {
                name: replace(listings[name], failure=failures[name]) for name in failures if name in listings
            }
            present = [one for one in listings.values() if (self.root / f"{one.name}.html").exists()]
            failures = {one.name: one.failure for one in present if one.failure} | failures
            self._write((_manifest(listings | failed) if failed else {}) | index_files(present, failures))

    def _listings(self) -> dict[str, Listing]:
        try:
            return _LISTINGS.validate_json((self.root / MANIFEST).read_bytes())
        except (FileNotFoundError, ValidationError):
            return {}

    def _edited(
        self, report: str, files: dict[str, str], earlier: dict[str, str], inputs: list[Path]
    ) -> list[str]:
        """Its files that hold something else by now. An unlisted report is known by its page's mark."""
        unlisted, read, edited = (
            not earlier and self._is_marked(f"{report}.html"),
            {*map(realpath, inputs)},
            [],
        )
        for name in (name for name in files if os.path.lexists(self.root / name)):
            if not (name in earlier or unlisted) or realpath(self.root / name) in read:
                raise InputError(_STRANGER, Place(str(self.root / name)))
            if self._text(name) not in ("", files[name]) and not self._is_as_written(
                name, earlier.get(name, "")
            ):
                edited.append(name)
        return edited

    def _copy(self, name: str) -> str:
        free = next(one for n in count(1) if not os.path.lexists(self.root / (one := f"{name}.{n}.bak")))
        shutil.copyfile(self.root / name, self.root / free)
        return free

    def _is_marked(self, name: str) -> bool:
        return bool(_OUR_MARK.search(self._text(name)))

    def _text(self, name: str) -> str:
        path = self.root / name
        with suppress(OSError, ValueError):
            if self._is_inside(path) and path.is_file() and not path.is_symlink():
                return path.read_bytes().decode(errors="replace")
        return ""

    def _is_as_written(self, name: str, digest: str) -> bool:
        text = self._text(name)
        return bool(text) and digest_of(text) == digest

    def _is_inside(self, path: Path) -> bool:
        return Path(realpath(path.parent)).is_relative_to(realpath(self.root))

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


def _manifest(listings: dict[str, Listing]) -> dict[str, str]:
    return {MANIFEST: _LISTINGS.dump_json(dict(sorted(listings.items())), indent=1).decode() + "\n"}


def _move_in(drafts: dict[Path, Path]) -> None:
    for path, draft in drafts.items():
        if draft.exists():
            draft.replace(path)
