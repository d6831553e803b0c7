from django.conf import settings
from django.test import override_settings

LIMIT = 9


def is_full(cart):
    return cart > settings.LIMIT  # => use LIMIT


@override_settings(CURRENCY="USD")  # => use CURRENCY
def price():
    return settings.CURRENCY  # => use CURRENCY
