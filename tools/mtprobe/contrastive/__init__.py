"""Contrastive scoring: does a model prefer a right translation to a minimally wrong one?"""
