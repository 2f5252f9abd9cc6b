/** For a field that searches a panel's table: Escape goes back to the timeline, and the down arrow into the table. */
export function leaveField({ key, currentTarget }: React.KeyboardEvent): void {
  if (key === 'Escape') document.getElementById('timeline')?.focus();
  if (key === 'ArrowDown') currentTarget.closest('[data-panel]')?.querySelector<HTMLElement>('[role=grid]')?.focus();
}
