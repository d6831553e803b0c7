import codecs
import subprocess
import sys

import pytest

from codepith.workspace.text import NotText, Source, decode, skip_reason

CLEAN = "def café():\n    return 'ü'\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("bom", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (codecs.BOM_UTF32_BE, "utf-32-be"),
        (b"", "cp1252"),
    ],
)
def test_every_form_gives_the_same_clean_text(bom, encoding, line_end):
    assert decode(bom + CLEAN.replace("\n", line_end).encode(encoding))[:3] == (CLEAN.encode(), encoding, bom)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("# -*- coding: shift_jis -*-\n表 = 'ソ'\n", "shift_jis"),
        ("#!/usr/bin/env ruby\n# encoding: koi8-r\nимя = 1\n", "koi8-r"),
        ('<?xml version="1.0" encoding="windows-1251"?>\n<имя/>\n', "cp1251"),
        ("# coding: latin-1\nplain = 1\n", "iso8859-1"),
        ("# coding: latin-1\nstale = 'é'\n", "utf-8"),
        ("# coding: rot13\nx = 'é'\n", "cp1252"),
        ("# coding: unicode_escape\nx = '\\n'\n", "utf-8"),
        ("# coding: nonsense\nx = 'é'\n", "cp1252"),
        ("open(name, encoding='latin-1')\n", "utf-8"),
    ],
)
def test_coding_lines(text, encoding):
    assert decode(text.encode(encoding))[:3] == (text.encode(), encoding, b"")


@pytest.mark.parametrize("code_lines", [0, 2000])
@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        ("加算機能", "cp932"),
        ("設定ファイルを読み込む", "euc_jp"),
        ("计算总价", "gbk"),
        ("計算訂單的總價", "cp950"),
        ("주문의 합계를 계산한다", "cp949"),
        ("сумма заказа", "cp1251"),
        ("© 2020 Muñoz", "cp1252"),
        ("il totale è già pronto", "cp1252"),
        ("Größe für Zubehör: äöüß", "cp1252"),
        ("äöüß", "cp1252"),
        ("[a-zäöüßÄÖÜ] and æøå", "cp1252"),
        ("цена", "cp1251"),
        ("it’s “5 °C” – ± 2 µs", "cp1252"),
    ],
)
def test_one_comment_is_enough_to_guess_from(comment, encoding, code_lines):
    text = "int total(int price);\n" * code_lines + f"// {comment}\nint add(int a);\n"
    assert decode(text.encode(encoding)) == Source(text.encode(), encoding, b"", True)


@pytest.mark.parametrize(
    ("text", "encodings", "right"),
    [
        ("// 表\n", ["shift_jis"], "shift_jis"),
        ("// żółć\n", ["cp1250"], "cp1250"),
        ("// Muñoz\n", ["shift_jis", "cp1252"], "cp1252"),
        ("// сумма заказа\n", ["cp1251", "koi8-r"], "koi8-r"),
    ],
)
def test_the_setting_narrows_the_guess(text, encodings, right):
    assert decode(text.encode(right), encodings) == Source(text.encode(), right, b"", len(encodings) > 1)
    assert decode(text.encode(), encodings) == Source(text.encode(), "utf-8", b"", False)


def test_utf8_does_not_load_the_detector():
    program = (
        "import sys; from codepith.workspace.text import Source, decode;"
        "decode(b'# coding: utf-8\\nx = 1'); decode(b'caf\\xc3\\xa9'); sys.exit('chardet' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_one_damaged_byte_does_not_garble_a_utf8_file():
    assert decode("имя = 1 # ".encode() + b"\xe9").text.decode() == "имя = 1 # é"


def test_a_file_that_declares_utf8_stays_utf8():
    assert decode(b"# coding: utf-8\nx = '\xe9'\n").encoding == "utf-8"


def test_bytes_that_windows_1252_lacks_read_as_latin1():
    assert decode(b"\x93a\x94 \x81").text.decode() == "“a” \x81"


def test_only_cr_and_lf_end_lines():
    raw = "a = '\f\u2028\x85'\n".encode()
    assert decode(raw).text == raw


@pytest.mark.parametrize("raw", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\0" * 64, b"\1\0\2\0" * 9, b"\xff\xfeA"])
def test_binary(raw):
    assert skip_reason("x", raw) == "binary"
    with pytest.raises(NotText):
        decode(raw)


def test_a_nul_in_a_string_is_still_source():
    assert skip_reason("x.js", b"const separator = '\0';\n" + b"call();\n" * 40) == ""


@pytest.mark.parametrize(
    ("line", "reason"),
    [("a" * 5000, ""), ("a" * 5001, "minified"), ("語" * 5000, ""), ("語" * 5001, "minified")],
)
@pytest.mark.parametrize("end", ["", "\n", "\nshort\n"])
def test_minified_counts_characters(line, reason, end):
    assert skip_reason("x.js", ("short\n" * 20 + line + end).encode()) == reason


def test_one_long_string_does_not_make_source_minified():
    assert skip_reason("x.js", b"call();\n" * 1000 + b"'" + b"a" * 6000 + b"'\n") == ""
