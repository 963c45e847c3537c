"""The linker's steps that leave fewer classes and functions, each as late loaded as it can be."""
