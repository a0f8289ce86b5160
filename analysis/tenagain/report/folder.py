"""A folder of reports. Its manifest lists what was written there, so that nothing else is touched."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from tenagain.files.errors import InputError, Place
from tenagain.report.documents import Listing, index_files

MANIFEST = ".tenagain-reports.json"
_LISTINGS = TypeAdapter(dict[str, Listing])


class ReportFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        with self._refusing():
            root.mkdir(parents=True, exist_ok=True)
            if not (root / MANIFEST).exists():
                self._refuse_strangers(index_files([], {}))
                self._write({MANIFEST: "{}\n"})
            self._listings()

    def _listings(self) -> dict[str, Listing]:
        try:
            return _LISTINGS.validate_json((self.root / MANIFEST).read_bytes())
        except ValidationError:
            cause = "this list of earlier reports is damaged. Write the reports to an empty folder."
            raise InputError(cause, Place(str(self.root / MANIFEST))) from None

    def add(self, listing: Listing, files: dict[str, str]) -> Listing | None:
        """Returns the report that this one replaces."""
        with self._refusing():
            listings = self._listings()
            earlier = listings[listing.name].files if listing.name in listings else []
            self._refuse_strangers(name for name in files if name not in earlier)
            manifest = _LISTINGS.dump_json(
                dict(sorted((listings | {listing.name: listing}).items())), indent=1
            )
            self._write({MANIFEST: manifest.decode() + "\n", **files})
            for name in earlier:
                if name not in files:
                    self._inside(name).unlink(missing_ok=True)
            return listings.get(listing.name)

    def write_index(self, failures: dict[str, str]) -> None:
        """The index lists every report in the folder, those of earlier runs too."""
        with self._refusing():
            present = [one for one in self._listings().values() if (self.root / f"{one.name}.html").exists()]
            self._write(index_files(present, failures))

    def _refuse_strangers(self, names: Iterable[str]) -> None:
        for name in names:
            if os.path.lexists(self.root / name):
                cause = (
                    "a report would replace this file, which tenagain did not write. Move it, or use --out."
                )
                raise InputError(cause, Place(str(self.root / name)))

    def _inside(self, name: str) -> Path:
        path = self.root / name
        if not path.parent.resolve().is_relative_to(self.root.resolve()):
            raise InputError("this leads out of the reports folder.", Place(str(path)))
        return path

    def _write(self, files: dict[str, str]) -> None:
        """Every file is written in full beside its place before any takes that place."""
        drafts: dict[Path, Path] = {}
        try:
            for name, text in files.items():
                path = self._inside(name)
                path.parent.mkdir(parents=True, exist_ok=True)
                drafts[path] = path.with_name(f".draft-{os.getpid()}-{len(drafts)}")
                drafts[path].write_bytes(text.encode(errors="replace"))
            for path, draft in drafts.items():
                draft.replace(path)
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(
                f"reports cannot be written here: {error.strerror}.", Place(str(self.root))
            ) from None
