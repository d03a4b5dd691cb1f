from amr_desktop.cli import main

if __name__ == "__main__":
    import sys

    if getattr(sys, "frozen", False):  # there, a batch's workers are this same program
        import multiprocessing

        multiprocessing.freeze_support()
    main()
