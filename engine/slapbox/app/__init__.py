"""The running program: one loop, on real or mocked controls, display and sound."""
