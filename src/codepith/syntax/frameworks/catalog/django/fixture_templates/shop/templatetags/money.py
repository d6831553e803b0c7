from django import template

register = template.Library()


@register.filter
def money(cents): ...


@register.simple_tag(name="today")
def current_date(): ...
