"""Providers of the edges that a framework makes at run time, and that no name in the code shows.

Given `<bean class="com.shop.Cart"/>` in `beans.xml`, `wiring` makes a certain WIRING edge from that line to the
class `Cart`, so `beans.xml` is among the dependents of `Cart.java`. `graph.providers` says how to add another.

The others know no framework by name. `catalog` finds those in `syntax/frameworks/catalog` that the project uses, and
runs their queries. `names` resolves what those capture.
"""
