"""Text and pictures of Z War One."""
