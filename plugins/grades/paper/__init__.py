"""The paper's perceptron: its encodings, its random search, and AdDel."""
