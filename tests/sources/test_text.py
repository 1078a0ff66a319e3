import pytest

from godeps.errors import GodepsError
from godeps.sources.text import decode_for_editing, decode_leniently, decode_text, is_utf16

ENCODINGS = [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")]


@pytest.mark.parametrize(("bom", "codec"), ENCODINGS)
def test_each_encoding_gives_the_same_text(bom, codec):
    data = f"{bom}größe\r\n型\r".encode(codec)
    assert decode_text(data, "f") == "größe\n型\n"
    assert decode_leniently(data) == "größe\r\n型\r"
    assert is_utf16(data) == (codec != "utf-8")


@pytest.mark.parametrize(("bom", "codec"), ENCODINGS)
@pytest.mark.parametrize("rest", ["", "a\r\n\udce9\r", "\ufeffa"])
def test_an_edit_changes_no_other_byte(bom, codec, rest):
    errors = "surrogateescape" if codec == "utf-8" else "surrogatepass"
    data = (bom + rest).encode(codec, errors)
    text, encode = decode_for_editing(data)
    assert encode(text + "é") == data + "é".encode(codec)


@pytest.mark.parametrize("bom", [b"", b"\xef\xbb\xbf"])
def test_an_invalid_byte_is_reported_on_its_line(bom):
    with pytest.raises(GodepsError, match="f:3: not valid UTF-8"):
        decode_text(bom + b"a\nb\n\xe9", "f")
    assert decode_leniently(bom + b"a\xe9") == "a\ufffd"
