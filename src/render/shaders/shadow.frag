#version 460
// Only the depth is wanted.

void main() {}
