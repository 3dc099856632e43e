"""From a vector of answers to a mark, by a stated rule or by the network."""
