"""The web table's own templates, on top of the shared ones."""

from markupsafe import Markup

from encounter.views.pages import environment


def page(name: str, /, **values: object) -> str:
    return environment("encounter.web").get_template(name).render(values)


def fragment(template: str, macro: str, *arguments: object) -> Markup:
    module = environment("encounter.web").get_template(template).module
    return Markup(getattr(module, macro)(*arguments))
