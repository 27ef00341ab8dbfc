import pytest

from bot.board.rates import Rate
from bot.report.drawing import fonts
from bot.report.drawing.plots import draw_histograms, draw_rates, encode_figure, new_figure, plot_format
from bot.support.errors import FileError
from bot.support.language import Message, Wordings
from tests import needs


def test_histograms_are_shares_and_rates_are_values(tmp_path):
    figure, (left, right) = new_figure(2)
    draw_histograms(left, {"won": [1, 3], "lost": []})
    draw_rates(right, [1, 2], [Rate(1, 4), Rate(1, 2)])
    assert [bar.get_height() for bar in left.patches] == [0.25, 0.75, 0, 0]
    assert list(right.lines[0].get_ydata()) == [0.25, 0.5]
    assert encode_figure(figure, plot_format(tmp_path / "plot.PNG")).startswith(b"\x89PNG")


def test_an_unknown_format_is_refused(tmp_path):
    with pytest.raises(FileError, match=r"\.png"):
        plot_format(tmp_path / "plot.doc")


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize("has_font", [True, False])
def test_chinese_labels_never_show_as_boxes(has_font, monkeypatch):
    if not has_font:
        monkeypatch.setattr(fonts, "chinese_font_file", lambda: None)
    elif not fonts.chinese_font_file():
        needs.missing("no Chinese font is installed")
    monkeypatch.setenv("SWEEPBOT_LANG", "zh")
    guesses = Message(Wordings("Guesses", "猜雷", "Guesses"))
    figure, (bars, named) = new_figure(2)
    draw_histograms(bars, {guesses: [1, 2]}, guesses)
    named.barh([guesses, "玩家"], [1, 2])
    encode_figure(figure, "PNG")
    assert bars.get_xlabel() == named.get_yticklabels()[0].get_text() == ("猜雷" if has_font else "Guesses")
