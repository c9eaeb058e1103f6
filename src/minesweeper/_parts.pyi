# Cython modules alone use this one, through its .pxd.
