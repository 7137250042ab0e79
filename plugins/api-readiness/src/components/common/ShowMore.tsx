import { Button } from '@backstage/ui';

export function ShowMore({
  left,
  onPress,
}: {
  left: number;
  onPress(): void;
}): JSX.Element | null {
  if (left <= 0) return null;
  return (
    <div>
      <Button size="small" variant="secondary" onPress={onPress}>
        Show more ({left} left)
      </Button>
    </div>
  );
}
