"""Case J22, and the zips that are refused."""

from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from esop.contracts import InputError
from esop.passport import archives
from esop.passport.archives import find_passports, read_archive

CLEAN = {
    "passport.toml": b'title = "Sum"',
    "tests/большой.in": b"1 2\n",
    "tests/большой.out": b"3\n",
}


def pack(files, method=ZIP_DEFLATED):
    packed = BytesIO()
    with ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def named_in(encoding, system):
    """zipfile writes only UTF-8, and says so; the name is put in afterwards."""
    name = "большой".encode(encoding)
    entries = {ZipInfo(path.replace("большой", "#" * len(name))): c for path, c in CLEAN.items()}
    for entry in entries:
        entry.create_system = system
    return pack(entries).replace(b"#" * len(name), name)


ZIPS = {
    "clean": pack(CLEAN),
    "litter": pack({**CLEAN, "__MACOSX/tests/._1.in": b"x", "tests/.DS_Store": b"x"}),
    "top folder": pack({"Сумма/": b"", **{f"Сумма/{path}": c for path, c in CLEAN.items()}}),
    "backslashes": pack({"sum\\" + path.replace("/", "\\"): c for path, c in CLEAN.items()}),
    "CP866": named_in("cp866", system=0),
    "unmarked UTF-8": named_in("utf-8", system=3),
    "decomposed": pack({path.replace("й", "и\u0306"): c for path, c in CLEAN.items()}),
}


@pytest.mark.parametrize("kind", ZIPS)
def test_j22_a_zip_as_people_make_it_reads_as_the_clean_one(kind):
    assert list(find_passports(read_archive(ZIPS[kind])).values()) == [CLEAN]


@pytest.mark.parametrize("path", ["../x", "tests/../../x", "..\\x", "/x", "C:\\x"])
def test_a_path_out_of_the_folder_is_refused(path):
    with pytest.raises(InputError, match="leads out of the archive"):
        read_archive(pack({**CLEAN, path: b""}))


def test_a_zip_that_unpacks_past_the_cap_is_refused(monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_MIB", 1)
    with pytest.raises(InputError, match="unpack to 5000 files"):
        read_archive(pack({"1.in": bytes(600_000), "2.in": bytes(600_000)}))


def test_a_zip_that_understates_a_size_is_refused():
    size = (600_000).to_bytes(4, "little")
    with pytest.raises(InputError, match="damaged"):
        read_archive(pack({"1.in": bytes(600_000)}).replace(size, b"\1\0\0\0"))


def test_links_rare_methods_and_other_formats_are_refused_with_their_cause():
    link = ZipInfo("1.in")
    link.external_attr = 0o120777 << 16
    for content, cause in (
        (pack({link: b"2.in"}), "This is a link"),
        (pack(CLEAN, ZIP_BZIP2), "ordinary method"),
        (b"Rar!\x1a\x07", "not a zip"),
        (pack(CLEAN)[:-30], "damaged"),
    ):
        with pytest.raises(InputError, match=cause):
            read_archive(content)
