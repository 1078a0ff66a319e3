module godeps/tools

go 1.25
