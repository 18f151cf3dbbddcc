test: []
