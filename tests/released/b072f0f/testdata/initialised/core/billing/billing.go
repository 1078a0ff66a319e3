package billing

import "example.com/clinic/core/visits"

type Invoice struct{ visits *visits.Service }
