"""The components that pages are made of. Every template has them without loading them."""

from collections.abc import Sequence
from functools import cache

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from heroicons.templatetags.heroicons import heroicon_outline

register = template.Library()

_STYLESHEETS = [
    "theme",
    "frame",
    "components",
    "forms",
    "charts",
    "pages/administering",
    "pages/briefings",
    "pages/events",
    "pages/lists",
    "pages/patterns",
    "pages/reporting",
    "pages/reviews",
    "pages/today",
    "pages/triage",
]
_FULL_HEIGHT = 100
_LEAST_HEIGHT = 3  # So that a month with nothing still has its place.


@register.simple_tag
def stylesheets() -> SafeString:
    paths = ["bootstrap/css/bootstrap.min.css", *(f"pse/styles/{name}.css" for name in _STYLESHEETS)]
    return format_html_join("\n", '<link rel="stylesheet" href="{}">', ([static(path)] for path in paths))


@cache
def _drawn_icon(name: str) -> str:
    return heroicon_outline(name, **{"class": "icon"}, stroke_width=1.75, size=None)


@register.simple_tag
def icon(name: str) -> str:
    """One of Heroicons' outline set. It is decoration, so put words beside it."""
    return _drawn_icon(name)


@register.simple_block_tag
def card(
    content: str, title: str = "", *, url: str = "", link: str = "See all", id: str = "", classes: str = ""
) -> str:
    context = {"content": content, "title": title, "url": url, "link": link, "id": id, "classes": classes}
    return render_to_string("components/card.html", context)


@register.simple_block_tag
def table(content: str, label: str, *, cards: bool = True, id: str = "", classes: str = "") -> str:
    """On a phone its rows become cards. A grid of numbers sets `cards=False`, and scrolls in its frame."""
    context = {"content": content, "label": label, "cards": cards, "id": id, "classes": classes}
    return render_to_string("components/table.html", context)


@register.inclusion_tag("components/sort_heading.html", takes_context=True)
def sort_heading(context: template.Context, label: str, key: str, *, first: str = "") -> dict[str, str]:
    """It asks for `sort=key`, or `sort=-key` to turn the order round. With `first="-"`, that comes first."""
    request: HttpRequest = context["request"]
    orders = {key: "ascending", f"-{key}": "descending"}
    next_sorts = {key: f"-{key}", f"-{key}": key}
    current = request.GET.get("sort", "")

    query = request.GET.copy()
    query["sort"] = next_sorts.get(current, first + key)
    query.pop("page", None)
    return {"label": label, "order": orders.get(current, ""), "url": f"?{query.urlencode()}"}


@register.simple_block_tag
def tabs(content: str, label: str) -> str:
    """Each tab is a link, so it has an address of its own and needs no script."""
    return format_html('<nav class="tabs" aria-label="{}">{}</nav>', label, content)


@register.simple_tag
def tab(label: str, url: str, *, here: object = False, count: int | None = None) -> str:
    number = format_html(' <span class="count">{}</span>', intcomma(count)) if count else ""
    if here:
        return format_html('<a href="{}" aria-current="page">{}{}</a>', url, label, number)
    return format_html('<a href="{}">{}{}</a>', url, label, number)


@register.simple_tag
def chip(label: str, url_without_it: str) -> str:
    """One condition in a filter bar. Following it takes the condition off."""
    link = '<a class="chip" href="{}"><span class="visually-hidden">Remove: </span>{} {}</a>'
    return format_html(link, url_without_it, label, icon("x-mark"))


@register.simple_block_tag
def menu(content: str, label: str = "More") -> str:
    """For the rare steps. It holds links or buttons."""
    return render_to_string("components/menu.html", {"content": content, "label": label})


@register.simple_block_tag
def panel(content: str, label: str, *, primary: bool = False, is_open: object = False) -> str:
    """A button that opens a short form. Open it when the form comes back with errors."""
    context = {"content": content, "label": label, "primary": primary, "is_open": is_open}
    return render_to_string("components/panel.html", context)


@register.inclusion_tag("components/key_figure.html")
def key_figure(
    label: str,
    value: object,
    *,
    url: str = "",
    note: str = "",
    trend: Sequence[float] = (),
    needs_attention: object = False,
) -> dict[str, object]:
    """`note` gives its usual value. `trend` ends with the present period. Put several in `.key-figures`."""
    highest = max(trend, default=0) or 1
    return {
        "label": label,
        "value": intcomma(value) if isinstance(value, int) else value,
        "url": url,
        "note": note,
        "heights": [max(round(_FULL_HEIGHT * each / highest), _LEAST_HEIGHT) for each in trend],
        "needs_attention": needs_attention,
    }


@register.simple_block_tag
def empty_state(content: str, title: str, *, icon: str = "inbox") -> str:
    """Its content says what to do next."""
    context = {"content": content, "title": title, "icon_name": icon}
    return render_to_string("components/empty_state.html", context)
