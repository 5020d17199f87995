import pytest

from chaffinch_engine.mail.html_text import render_html
from chaffinch_engine.mail.message import Link


@pytest.mark.parametrize(
    "markup",
    [
        '<div style="DISPLAY: none !important"><b>word</b></div>',
        "<div hidden>word</div>",
        '<span style="visibility:hidden">word</span>',
        '<span style="font-size:0"><i style="font-size:2em">word</i></span>',
        '<span style="font: 1px serif">word</span>',
        '<span style="opacity:0">word</span>',
        '<span style="color:rgba(0, 0, 0, 0)">word</span>',
        '<div style="max-height:0;overflow:hidden">word</div>',
        '<div style="position:absolute;left:-9999px">word</div>',
        "<font color=white>word</font>",
        "<font color=FEFEFE>word</font>",
        '<table bgcolor=navy><td><span style="color:rgb(0,0,128)">word</span></table>',
        "<style>/* a */ .x, .y {display:none}</style><p class='z y'>word</p>",
        "<style>#x {color:#fff}</style><p id=x>word</p>",
    ],
)
def test_hidden_text_is_separated_from_visible_text(markup):
    assert render_html(f"seen {markup}")[:2] == ("seen", "word")


@pytest.mark.parametrize(
    "markup",
    [
        '<div style="font-size:0"><div style="font-size:14px">word</div></div>',
        '<div style="visibility:hidden"><b style="visibility:visible">word</b></div>',
        '<div style="height:0">word</div>',
        '<span style="font-size:0.8em;opacity:0.5">word</span>',
        '<span style="font:1.2em serif">word</span>',
        "<table><td bgcolor=black><font color=white>word</font></table>",
        "<table background=a.png><td><font color=white>word</font></table>",
        '<div style="background:url(a.png);color:#fff">word</div>',
        "<body bgcolor=black text=white>word",
        "<body bgcolor=black><a href=x>word</a>",
        "<style>@media print {.a {color:red} .x {display:none}}</style><p class=x>word",
        "<style>.x {display:none}</style><p class=x style='display:block'>word",
        "<style>div > p {background:black}</style><div><p style='color:white'>word",
        "<title>a</title><script>b</script><!-- c -->w<!-- d -->o<b>r</b>&#100;",
    ],
)
def test_visible_text_is_not_reported_as_hidden(markup):
    assert render_html(markup)[:2] == ("word", "")


def test_line_and_paragraph_breaks_are_preserved():
    markup = (
        "<h1>Title</h1>\n<p>one\n two<br>three</p><div>a</div> <div>b</div>"
        "<table><tr><td>c<td>d<tr><td>e</table><pre>f\ng</pre>"
    )
    assert render_html(markup).text == "Title\n\none two\nthree\n\na\nb\n\nc d\ne\n\nf\ng"


def test_hidden_element_does_not_split_word():
    assert render_html("pi<div style=display:none>x</div>lls").text == "pills"


def test_link_targets_are_decoded_and_resolved():
    markup = (
        '<base href="https://example.net/a/">'
        '<a href=" http://exam\nple.com/?a=1&amp;b">www.<b>example</b>.org</a>'
        '<link href="look.css"><a href="b"><img></a>'
        '<a href="unseen" hidden>x</a><a href="//[">y</a>'
    )
    assert render_html(markup).links == [
        Link("www.example.org", "http://example.com/?a=1&b"),
        Link("", "https://example.net/a/b"),
        Link("y", "//["),
    ]
