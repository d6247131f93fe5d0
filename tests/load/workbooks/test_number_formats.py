"""The expected texts are those that Excel's rules for format codes give."""

from datetime import date, datetime, time, timedelta

import pytest

from deckwright.load.formats.workbooks.number_formats import UnknownFormatError, formatted


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.25, "0%", "25%"),
        (0.1255, "0.0%", "12.6%"),
        (7, "000", "007"),
        (1234, "000", "1234"),
        (2.5, "0", "3"),
        (1.005, "0.00", "1.01"),
        (0.5, "#.##", ".5"),
        (12.5, ".00", "12.50"),
        (1200, '"$"#,##0.00', "$1,200.00"),
        (5, "#,##0", "5"),
        (-3, '"$"0', "-$3"),
        (2.5, "#,##0.00\\ [$€-407]", "2.50 €"),
        (-1234.5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$(1,234.50)"),
        (0, '_(* #,##0_);_(* \\(#,##0\\);_(* "-"??_);_(@_)', "-"),
        (1, "+0;-0", "+1"),
        (-2, "+0;[Red]-0;0", "-2"),
        (0, "+0;-0;0", "0"),
        (-0.01, "0.0", "0.0"),
        (12200000, '0.0,,"M"', "12.2M"),
        (1234, "00-000", "01-234"),
        (3, '"Lv. "0', "Lv. 3"),
        (1.5, 'General" kg"', "1.5 kg"),
        (0.5, "# ?/?", "1/2"),
        (5.25, "# ??/??", "5 1/4"),
        (2, "# ?/?", "2"),
        (1.5, "?/?", "3/2"),
        (0.5, "# ?/8", "4/8"),
        (12200000, "0.00E+00", "1.22E+07"),
        (0.00999999, "0.00E+00", "1.00E-02"),
        (1, '[=1]0" turn";0" turns"', "1 turn"),
        (4, '[=1]0" turn";0" turns"', "4 turns"),
        ("Fox", '"The "@', "The Fox"),
        ("Fox", "0.00", "Fox"),
        (date(2024, 3, 4), "dd/mm/yy", "04/03/24"),
        (date(2024, 3, 4), '[$-409]dddd", "mmmm\\ d", "yyyy;@', "Monday, March 4, 2024"),
        (datetime(2024, 3, 4, 15, 7), "d mmm yyyy h:mm AM/PM", "4 Mar 2024 3:07 PM"),
        (time(0, 1, 30), "m:ss", "1:30"),
        (timedelta(hours=26, minutes=5), "[h]:mm", "26:05"),
    ],
)
def test_a_value_reads_as_its_format_says(value, code, text):
    assert formatted(value, code) == text


@pytest.mark.parametrize("code", ["[DBNum1]0", "0" * 300])
def test_a_format_that_is_not_understood_is_not_guessed_at(code):
    with pytest.raises(UnknownFormatError):
        formatted(3, code)
