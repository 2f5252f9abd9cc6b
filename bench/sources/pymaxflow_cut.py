"""Cuts a grid graph with PyMaxflow. Prints the flow, and the processor seconds to build the graph and to cut it."""

import sys
import time

import maxflow
import numpy

values = numpy.fromfile(sys.argv[1], dtype=numpy.int32)
width, height, depth = (int(side) for side in values[:3])
shape, count = (depth, height, width), width * height * depth
terminals = values[3 : 3 + count].reshape(shape).astype(numpy.int64)
links = values[3 + count :].reshape(*shape, 3).astype(numpy.int64)
sources, sinks = numpy.maximum(terminals, 0), numpy.maximum(-terminals, 0)

began = time.process_time()
graph = maxflow.Graph[int](count, 3 * count)
nodes = graph.add_grid_nodes(shape)
for axis, neighbour in enumerate([(1, 1, 2), (1, 2, 1), (2, 1, 1)]):
    structure = numpy.zeros((3, 3, 3))
    structure[neighbour] = 1
    graph.add_grid_edges(nodes, weights=links[..., axis], structure=structure, symmetric=True)
graph.add_grid_tedges(nodes, sources, sinks)
built = time.process_time()
flow = graph.maxflow()
print(flow, built - began, time.process_time() - built)
