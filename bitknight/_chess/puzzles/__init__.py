"""Chess puzzles: solving, refereeing, making and handing them out."""
