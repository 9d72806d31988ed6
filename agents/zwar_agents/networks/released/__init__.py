"""The networks of release 0.1.0, which its checkpoints and run folders need. They read the local view."""
