"""Runs senko or polyvoice, named by the first argument, on the order in the last. See contender.ts."""

import array
import json
import sys
import time
import wave


def senko_on(wav, setting, threads):
    import senko

    diarizer = senko.Diarizer(device="cpu", mer_cos=setting.get("mer_cos"), warmup=not warmed)
    diarizer.logical_cores = threads

    def diarize():
        result = diarizer.diarize(wav, accurate=setting.get("accurate"))
        return result[setting.get("segments", "merged_segments")] if result else []

    return diarize


def polyvoice_on(wav, setting, threads):
    import polyvoice

    models = sys.argv[2]
    pipeline = polyvoice.Pipeline.balanced(models_cache=models, vbx_plda_dir=models, **setting)
    with wave.open(wav) as sound:
        samples = [sample / 32768 for sample in array.array("h", sound.readframes(sound.getnframes()))]
    return lambda: pipeline.run(samples, sample_rate=16000)["turns"]


prepare = {"senko": senko_on, "polyvoice": polyvoice_on}[sys.argv[1]]
order, outcomes, warmed = json.loads(sys.argv[-1]), [], False
for trial in order["trials"]:
    diarize, warmed = prepare(trial["wav"], trial["setting"], order["threads"]), True
    wall, cpu = time.perf_counter(), time.process_time()
    turns = [[turn["start"], turn["end"], str(turn["speaker"])] for turn in diarize()]
    outcomes.append({"turns": turns, "wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu})
print(json.dumps(outcomes))
