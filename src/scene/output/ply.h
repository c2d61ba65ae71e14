#pragma once

// Frames as binary PLY, in world coordinates.

#include "scene/files.h"
#include "scene/simulation.h"

namespace scoria::scene {

void write_particles(const Simulation& simulation, OutputFile& file);
void write_mesh(const Mesh& mesh, OutputFile& file);

/// The surfaces of all bodies, pieces and castings, where they are now.
Mesh bodies_mesh(const Simulation& simulation);

/// The surface of all grid water. A sea's is finest about the scene's first viewer, or else about
/// the target of its view.
Mesh water_mesh(const Simulation& simulation);

} // namespace scoria::scene
