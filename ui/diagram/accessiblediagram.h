#pragma once

namespace starwright {

class DiagramView;

/// Screen readers then find each card, pill and note as a child of the diagram.
void makeDiagramsAccessible();
void announceCurrentItem(DiagramView &view);

} // namespace starwright
