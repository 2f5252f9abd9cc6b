"""Prints, as JSON, the frames at which each of PySceneDetect's two usual detectors cuts a video."""

import json
import sys

from scenedetect import AdaptiveDetector, ContentDetector, detect

cuts = {
    name: [begin.frame_num for begin, _ in detect(sys.argv[1], detector())[1:]]
    for name, detector in [("content", ContentDetector), ("adaptive", AdaptiveDetector)]
}
print(json.dumps(cuts))
