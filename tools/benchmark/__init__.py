"""Time the course beside its peers: python -m tools.benchmark [peers live functions lessons]"""
