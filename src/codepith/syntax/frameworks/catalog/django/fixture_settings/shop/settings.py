from shop.defaults import *

LIMIT = 5
