module example.com/clinic

go 1.24

require example.com/postgres v1.0.0
