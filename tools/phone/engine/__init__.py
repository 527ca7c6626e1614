"""Python, NumPy, Pillow and OpenCV for the browser. The files of this folder are its recipe."""
