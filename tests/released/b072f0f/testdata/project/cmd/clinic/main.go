// Clinic runs the service.
package main

import "example.com/clinic/server"

func main() { _ = server.Server{} }
