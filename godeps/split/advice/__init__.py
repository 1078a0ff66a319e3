"""Works out what a partition means for a maintainer: names, exports, cuts and cautions."""
