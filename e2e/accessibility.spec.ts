import {
  allSaved,
  expect,
  playerIsReady,
  press,
  projectWithFirstPass,
  runCommand,
  seriousFindings,
  test,
} from './workbench.ts';

for (const theme of ['light', 'dark']) {
  test(`axe finds nothing serious on any screen in the ${theme} theme`, async ({ launch }) => {
    const { page } = await launch({ paths: [await projectWithFirstPass()] });
    await playerIsReady(page);
    await runCommand(page, `${theme} theme`);
    await press(page, 'Tab', 'Tab', 'k', '1');
    await allSaved(page);
    const dialogs = ['F2', 'Shift+F2', 'g', 't', '?', 'Control+k', 'Control+e', 'Control+Shift+R'];
    for (const key of [
      'Control+1',
      'Control+2',
      'Control+3',
      'Control+5',
      'Control+6',
      'Control+4',
      // Review's question took the selection, which F2 needs.
      'Shift+Tab',
      'k',

      ...dialogs,
      'Control+h',
    ]) {
      await press(page, key);
      await expect(page.getByRole('dialog')).toHaveCount(Number(dialogs.includes(key)));
      expect.soft(await seriousFindings(page), key).toEqual([]);
      if (dialogs.includes(key)) await press(page, 'Escape');
    }
    await page.getByRole('button', { name: 'Menu of voices' }).click();
    expect.soft(await seriousFindings(page), 'menu').toEqual([]);
    await press(page, 'Escape');
    await runCommand(page, 'close project');
    await page.getByRole('heading', { name: 'Castline' }).waitFor();
    expect.soft(await seriousFindings(page), 'welcome').toEqual([]);
  });
}

test('F6 visits every panel', async ({ launch }) => {
  const { page } = await launch({ paths: [await projectWithFirstPass()] });
  await playerIsReady(page);
  const visited = [];
  for (let step = 0; step < 5; step++) {
    await press(page, 'F6');
    visited.push(
      await page.evaluate(() => document.activeElement.matches(':focus-visible') && document.activeElement.ariaLabel),
    );
  }
  expect(visited).toEqual(['Undo', 'Recordings', 'Previous frame', 'Segments', 'Timeline']);
});
