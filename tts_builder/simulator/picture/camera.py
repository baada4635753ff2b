"""The camera and the light.

The table's plane is drawn true, and whatever is higher is moved up the picture. So south sides
show, nothing is foreshortened, and of two points on one pixel the higher is the nearer.
"""

from dataclasses import dataclass

from tts_builder.simulator.picture.scene import RIM, TABLE_TOP, Scene
from tts_builder.simulator.picture.space import Point3

LEAN = 0.42  # How far up the picture a point moves for each unit of its height.
TOWARDS_CAMERA: Point3 = (0.0, 1.0, -LEAN)
SHADOW_REACH = (0.42, -0.26)  # In x and z, for each unit of height: the light is north-west.

_FARTHEST = 150.0  # A piece that was flung away must not shrink the rest to nothing.
_MAX_OBLONG = 3.0


def brightness(normal: Point3) -> float:
    """Return the light on a face: 1 for a level one, so that artwork keeps its colours."""
    x, y, z = normal
    return 0.7 + 0.3 * y - 0.24 * x + 0.1 * z


@dataclass(frozen=True, slots=True)
class Camera:
    west: float
    north: float
    px_per_unit: float
    size: tuple[int, int]

    def pixel(self, point: Point3) -> tuple[float, float]:
        x, y, z = point
        north = z + LEAN * (y - TABLE_TOP)
        return (x - self.west) * self.px_per_unit, (self.north - north) * self.px_per_unit


def frame(scene: Scene, width_px: int, crop: bool) -> Camera:
    is_cropped = bool(scene.lying) and (crop or not scene.surface)
    corners = [corner for piece in scene.pieces(crop) for corner in (piece.low, piece.high)]
    points = [(x, z + LEAN * (y - TABLE_TOP)) for x, y, z in corners]
    points = [point for point in points if max(map(abs, point)) < _FARTHEST]
    if not is_cropped or not points:
        edge = scene.surface or [(-10.0, -10.0), (10.0, 10.0)]
        points += [(x + reach, z + reach) for x, z in edge for reach in (-RIM, RIM)]
    xs, zs = zip(*points, strict=True)
    width, depth = max(xs) - min(xs), max(zs) - min(zs)
    margin = max(width, depth, 1) * (0.035 if is_cropped else 0.012)
    width, depth = width + 2 * margin, depth + 2 * margin
    width, depth = max(width, depth / _MAX_OBLONG), max(depth, width / _MAX_OBLONG)
    west, north = (min(xs) + max(xs) - width) / 2, (min(zs) + max(zs) + depth) / 2
    return Camera(
        west, north, width_px / width, (width_px, max(round(width_px * depth / width), 1))
    )
