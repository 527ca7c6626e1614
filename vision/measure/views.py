from gridglance.vision.nets.pictures import *  # noqa
