"""Sources of sample blocks (microphone, file, demo line), and playback."""
