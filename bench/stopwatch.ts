/** Gives a function that tells the seconds since, on the clock and of this process's processor time. */
export function stopwatch(): () => { wall: number; processor: number } {
  const [began, used] = [performance.now(), process.cpuUsage()];
  return () => {
    const { user, system } = process.cpuUsage(used);
    return { wall: (performance.now() - began) / 1000, processor: (user + system) / 1e6 };
  };
}
