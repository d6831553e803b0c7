"""Temporary: old names."""

from codepith.analysis.reaching_tests import ReachingTest, tests_reaching

Covering = ReachingTest
coverage_of = tests_reaching
