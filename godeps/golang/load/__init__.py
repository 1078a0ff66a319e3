"""Groups files into packages and modules, and follows imports, as go/packages does."""
