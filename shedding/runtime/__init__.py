"""What compiled rules call: state, zones, shapes, chance and the order of a round."""
