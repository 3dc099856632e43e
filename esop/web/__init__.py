"""The pages and the API: parse a request, call one function, show the result."""
