"""The fewest bytes that each stage must move through the GPU's memory, for a network of equal bonds."""


def floor_bytes(atoms: int, edges: int, iterations: int) -> dict[str, float]:
    """Each pass reads its inputs once and writes its outputs once. Coarse levels and waiting count as nothing."""
    positions, word = 24 * atoms, 4 * atoms
    links = 8 * edges + 2 * word  # The graph, or the finest matrix.
    return {
        # Positions are read, written in order with their numbers, and read again to write the links.
        "Sorting and linking": 3 * positions + word + links,
        # One pass for the clusters and the lengths of the edges.
        "Clusters": links + positions + word,
        # One pass for the components and one for the backbone; then roles and the starting potential.
        "Finding the way through": 2 * links + positions + 3 * word,
        # The graph gives the matrix and the first residual; the matrix is read to group rows, and again to sum them.
        "Setting up": 4 * links + 8 * word,
        # Three products and 24 words of vectors an iteration; then the true residual.
        "Iterating": iterations * (3 * links + 24 * word) + links + 3 * word,
        # One pass for the currents and one for the shortest paths.
        "Measuring": 2 * (links + positions + 2 * word),
    }
