#!/usr/bin/env python
from terramachina.command import main

if __name__ == "__main__":
    main()
