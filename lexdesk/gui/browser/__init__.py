"""The library screen: sidebar, search and preview around the grid."""
