"""Time the course beside its peers: python -m tools.benchmark [PART ...]"""
